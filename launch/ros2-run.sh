#!/bin/sh
# What 'ros2 run limbic limbic' and launch files start: the node, unless another command is named.
case "${1-}" in
"" | --ros-args | --ros1 | --dashboard* | *:=*) set -- run "$@" ;;
esac
exec "$(dirname "$(readlink -f "$0")")/../../bin/limbic" "$@"
