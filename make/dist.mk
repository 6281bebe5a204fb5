# The archive for machines with no Go, conda or checkout.

DIST = limbic-$(VERSION)-linux-$(shell uname -m)

.PHONY: dist test-dist

dist: ## write a relocatable archive to dist/
	rm -rf "dist/$(DIST)"
	$(MAKE) install DESTDIR= PREFIX="dist/$(DIST)"
	mkdir -p "dist/$(DIST)/share/doc/limbic"
	cp -r README.md CHANGELOG.md LICENSE docs "dist/$(DIST)/share/doc/limbic"
	tar -C dist --owner 0 --group 0 -czf "dist/$(DIST).tar.gz" "$(DIST)"

test-dist: dist ## as root: run the archive in a clean Debian 12 chroot
	$(call apt,debootstrap iproute2)
	test/dist.sh "dist/$(DIST).tar.gz" "$(CACHE)/debian"
