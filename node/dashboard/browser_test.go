package dashboard_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/live"
)

const markup = `<img src=x id=planted> & "quotes" ロボット`

// browser is a tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, address string) browser {
	if testing.Short() {
		t.Skip("skipped: needs a browser")
	}
	path, err := exec.LookPath("chromium")
	require.NoError(t, err, "make test installs Chromium")
	ctx, cancel := context.WithTimeout(context.Background(), 5*deadline)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(deadline))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)))
	require.NoError(t, chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw: %v", e.ExceptionDetails)
		case *log.EventEntryAdded:
			if e.Entry.Source == "security" {
				t.Errorf("the page broke its own policy: %s", e.Entry.Text)
			}
		}
	}))
	require.NoError(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	return browser{t, ctx}
}

func (b browser) text(expression string) string {
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b.t, err)
	return value
}

// until does something again and again until the expression is true.
func (b browser) until(expression string, meanwhile func()) {
	b.t.Helper()
	for end := time.Now().Add(deadline); b.text(expression) != "true"; meanwhile() {
		require.True(b.t, time.Now().Before(end), "never true: %s", expression)
	}
}

func (b browser) shows(id, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.getElementById(%q).textContent.trim() === %q", id, text), func() { time.Sleep(poll) })
}

func (b browser) click(selector string) {
	require.NoError(b.t, chromedp.Do(b.ctx, chromedp.Click(chromedp.CSS(selector))))
}

// screenshot goes to the test's ArtifactDir.
func (b browser) screenshot(name string) {
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	require.NoError(b.t, err)
	require.NoError(b.t, os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), picture, 0o644))
}

func TestThePageShowsAndTrainsARealCircuit(t *testing.T) {
	r, room := newReplay(t, "yau", markup), scene.NewRoom(1)
	b := open(t, r.URL())
	shot := room.With()
	step := func() { r.step(shot) }
	for range 30 {
		step()
	}
	b.until(`view.naturalWidth === 640 && edges.naturalWidth === 160 && Number(rate.textContent) > 0`, step)
	b.shows("emotion", "calm")
	b.shows("cameras", markup)
	calmFace := b.text(`face.innerHTML`)
	assert.Contains(t, calmFace, "<svg")

	shot = room.With(scene.NewThing(scene.RandomLook(1)).At(0.5, 0.5, 0.25))
	for range 3 {
		for range 30 {
			step()
		}
		b.click("#stimulus")
		b.shows("receipt", "Stimulus sent.")
	}
	for range 60 {
		step()
	}
	const fear = `Number(document.querySelector("[data-key=fear] output").textContent)`
	b.until(fear+` > 0.5 && emotion.textContent === "stress"`, step)
	assert.NotEqual(t, calmFace, b.text(`face.innerHTML`))
	for _, canvas := range []string{"LGN", "LP", "VC", "AM", "chart"} {
		assert.Equal(t, "true", b.text(fmt.Sprintf(
			`%[1]s.getContext("2d").getImageData(0, 0, %[1]s.width, %[1]s.height).data.some((v, i) => i %% 4 === 3 && v > 100)`, canvas)), canvas)
	}
	b.screenshot("afraid")

	b.text(`window.confirm = () => true`)
	b.click("#forget")
	b.until(fear+` < 0.1`, step)

	assert.Equal(t, "true", b.text(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(origin))`))
	require.NoError(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(380, 800)))
	step()
	assert.Equal(t, "true", b.text(`document.documentElement.scrollWidth <= innerWidth`), "it fits a phone")
	b.screenshot("narrow")
}

func TestThePageExplainsTroubleAsText(t *testing.T) {
	node := &blindNode{status: live.Status{Active: true, Cameras: []live.CameraStatus{
		{Topic: "/left", Problem: markup}, {Topic: "/right", Problem: "waiting"},
	}}}
	d := serve(t, node)
	d.Narrate(dashboard.Caption{Title: markup, Text: markup})
	b := open(t, d.URL())
	for _, id := range []string{"problem", "title", "text"} {
		b.shows(id, markup)
	}
	assert.Equal(t, "null", b.text(`document.getElementById("planted")`))
	b.shows("state", "No frames")
	b.screenshot("blind")
	b.text(`(cameras.selectedIndex = 1, cameras.dispatchEvent(new Event("change")))`)
	b.shows("problem", "waiting")

	b.click(`[data-path="teach/stress"]`)
	b.shows("receipt", "Lesson sent: stress.")
	b.text(`window.confirm = () => false`)
	b.click("#forget")
	b.text(`window.confirm = () => true`)
	b.click("#forget")
	b.shows("receipt", "the disk is full")
	assert.Equal(t, "teach stress, forget", node.told())

	d.Close()
	b.shows("state", "Not connected")
}
