# Installing for ROS 2, the tests' independent peer, and the live latency.

PREFIX ?= $(HOME)/.local
# The shell leaves a ~ after PREFIX= alone.
INSTALL_ROOT = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))
PROGRAM ?= bin/limbic

APT_TEST += fastddsgen

.PHONY: install install-files latency

install: build ## install for 'ros2 run' and 'ros2 launch' under PREFIX, by default ~/.local
	$(call apt,jq patchelf)
	@$(MAKE) --no-print-directory install-files
	make/bundle.sh "$(OPENCV)" "$(INSTALL_ROOT)"
	@echo 'Installed. For ROS 2 to find it: export AMENT_PREFIX_PATH="'"$$(cd "$(INSTALL_ROOT)" && pwd)"':$$AMENT_PREFIX_PATH"'

install-files:
	install -D "$(PROGRAM)" "$(INSTALL_ROOT)/bin/limbic"
	install -D launch/ros2-run.sh "$(INSTALL_ROOT)/lib/limbic/limbic"
	install -D -m 644 /dev/null "$(INSTALL_ROOT)/share/ament_index/resource_index/packages/limbic"
	find launch -type f ! -name '*.go' ! -name '*.pyc' ! -name ros2-run.sh -print0 | \
		xargs -0 -I FILE install -D -m 644 FILE "$(INSTALL_ROOT)/share/limbic/"FILE

PEER := test/ros2/testdata/peer
bin/test/peer: $(PEER)/peer.cpp $(PEER)/messages.idl
	mkdir -p $@-types
	fastddsgen -replace -typeros2 -ppDisable -d $@-types $(PEER)/messages.idl
	$(CXX) -std=c++17 -I $@-types -o $@ $< $@-types/*.cxx -lfastrtps -lfastcdr -pthread

latency: setup-test ## time the live node on each DDS vendor and ROS 1: latency, overload, start-up and idling
	LIMBIC_MEASURE=1 go test -p 1 -count 1 -v -run '^TestMeasure' ./test/ros2 ./node/ros1 | sed -n -e 's/.*measured: //p' -e '/FAIL\|Error/p'
