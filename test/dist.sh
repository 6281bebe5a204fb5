#!/bin/sh
# dist.sh ARCHIVE ROOT: runs the archive's replay and demo as an ordinary user, with no environment
# and no network but loopback, in the minimal Debian 12 at ROOT, which is made if it is missing.
set -eu
archive=$1 root=$2

if [ ! -d "$root" ]; then
	rm -rf "$root.part"
	debootstrap --variant=minbase bookworm "$root.part" ${MIRROR:+"$MIRROR"}
	mv "$root.part" "$root"
fi
home="$root/opt/any folder"
rm -rf "$home"
mkdir -p "$home"
tar -C "$home" --strip-components 1 -xzf "$archive"

limbic() {
	unshare --net --mount sh -c 'ip link set lo up && mount -t proc proc "$0/proc" &&
		exec env -i "$(command -v chroot)" --userspec 1000:1000 "$0" "/opt/any folder/bin/limbic" "$@"' "$root" "$@"
}
limbic --version
limbic replay "/opt/any folder/share/doc/limbic/docs/figures/dashboard.png" --jsonl - | grep '"fear"'
limbic demo
