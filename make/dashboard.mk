# The dashboard is tested in a real browser.
APT_TEST += chromium
