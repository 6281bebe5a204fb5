#!/bin/sh
# bundle.sh OPENCV PREFIX: gives PREFIX/bin/limbic its own copy of every library that it needs but
# glibc, so that the prefix can be moved and outlives the build's cache. The libraries stay in a
# folder of their own, since a ROS prefix's lib/ is on every other node's search path.
set -eu
opencv=$1 prefix=$2
runtime=$prefix/lib/limbic/runtime
cascades=share/opencv4/haarcascades

rm -rf "$runtime"
mkdir -p "$runtime/lib" "$runtime/licences"
install -D -m 644 -t "$runtime/$cascades" "$opencv/$cascades"/haarcascade_frontalface_*.xml
install -D -m 644 LICENSE "$runtime/licences/limbic"

ldd "$prefix/bin/limbic" | sed -n 's/.* => \(\/.*\) (0x.*/\1/p' | while read -r library; do
	name=${library##*/}
	case $library in
	"$opencv"/*) # conda-forge records each package's files and licence
		record=$(grep -lF "\"lib/$name\"" "$opencv"/conda-meta/*.json | head -n 1)
		jq '{name, version, build, license}' "$record" > "$runtime/licences/${record##*/}"
		;;
	*)
		package=$(dpkg-query --search "*/$name" | sed 's/:.*//;q')
		[ "$package" != libc6 ] || continue
		install -m 644 "/usr/share/doc/$package/copyright" "$runtime/licences/$package"
		;;
	esac
	install -m 644 "$library" "$runtime/lib/$name"
	# A search path of its own would hide the program's.
	[ -z "$(patchelf --print-rpath "$library")" ] || patchelf --force-rpath --set-rpath '$ORIGIN' "$runtime/lib/$name"
done

# ldd lists a file once, though it may be needed under several names, as BLAS and LAPACK are.
for name in $(patchelf --print-needed "$runtime"/lib/* | sort -u); do
	[ ! -e "$runtime/lib/$name" ] || continue
	for copy in "$runtime"/lib/*; do
		if [ "$opencv/lib/${copy##*/}" -ef "$opencv/lib/$name" ]; then
			ln -s "${copy##*/}" "$runtime/lib/$name"
			break
		fi
	done
done

# RPATH, unlike RUNPATH, also serves the libraries' own needs, and comes before LD_LIBRARY_PATH.
patchelf --force-rpath --set-rpath '$ORIGIN/../lib/limbic/runtime/lib' "$prefix/bin/limbic"
