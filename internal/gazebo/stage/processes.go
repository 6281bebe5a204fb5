//go:build gazebo

package stage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"
)

const (
	namespace = "/sim"
	domain    = "87"             // keeps this /clock from the other nodes on the machine
	lastWord  = 15 * time.Second // a child has this long to end before it is killed
)

// confine keeps this process's Gazebo and DDS traffic on loopback and apart from any other, and
// returns an environment that does the same for its children. That inherits no DDS settings.
func confine(o Options) ([]string, error) {
	environment := []string{
		"PATH=" + filepath.Join(o.Gazebo, "bin") + ":" + os.Getenv("PATH"),
		"GZ_SIM_RESOURCE_PATH=" + o.World,
		"ROS_LOCALHOST_ONLY=1",
	}
	for _, setting := range [][2]string{
		{"GZ_IP", "127.0.0.1"}, {"GZ_RELAY", ""}, {"GZ_PARTITION", "limbic" + strconv.Itoa(os.Getpid())}, {"ROS_DOMAIN_ID", domain},
	} {
		if err := os.Setenv(setting[0], setting[1]); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"GZ_IP", "GZ_PARTITION", "ROS_DOMAIN_ID", "HOME", "DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"} {
		if value, set := os.LookupEnv(name); set {
			environment = append(environment, name+"="+value)
		}
	}
	return environment, nil
}

// launch starts Gazebo, paused, then the bridge and the node. If one of them ends, the stage does.
func (s *Stage) launch(o Options, environment []string) error {
	var life context.Context
	life, s.dismiss = context.WithCancel(context.Background())
	spawn := func(vital bool, program string, args ...string) error {
		command := exec.CommandContext(life, program, args...)
		command.Env, command.Stdout, command.Stderr = environment, o.Log, o.Log
		command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
		command.WaitDelay = lastWord
		if err := command.Start(); err != nil {
			return err
		}
		s.children.Go(func() {
			_ = command.Wait() // its state says more
			if vital {
				s.stop(fmt.Errorf("%s ended: %s", program, command.ProcessState))
			}
		})
		return nil
	}

	gz, ros := filepath.Join(o.Gazebo, "bin", "gz"), []string{"--ros-args", "-r", "__ns:=" + namespace}
	err := errors.Join(
		spawn(true, gz, "sim", "-s", "--headless-rendering", filepath.Join(o.World, "room.sdf")),
		spawn(true, o.Bridge, slices.Concat([]string{filepath.Join(o.World, "bridge.yaml")}, ros)...),
		spawn(true, o.Limbic, slices.Concat([]string{"run"}, o.NodeFlags, ros, []string{"--params-file", filepath.Join(o.World, "params.yaml")})...),
	)
	if err == nil && o.Window {
		err = spawn(false, gz, "sim", "-g")
	}
	return err
}
