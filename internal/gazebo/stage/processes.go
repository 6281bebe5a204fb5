//go:build gazebo

package stage

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

const (
	namespace = "/sim"
	domain    = "87" // keeps this /clock from the other nodes on the machine
	lastWord  = 15 * time.Second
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

// launch starts Gazebo, paused, then the bridge and the node. If one ends, the stage does.
func (s *Stage) launch(o Options, environment []string) error {
	gz, inNamespace := filepath.Join(o.Gazebo, "bin", "gz"), []string{"--ros-args", "-r", "__ns:=" + namespace}
	node := append([]string{o.Limbic, "run"}, o.NodeFlags...)
	commands := [][]string{
		{gz, "sim", "-s", "--headless-rendering", filepath.Join(o.World, "room.sdf")},
		append([]string{o.Bridge, filepath.Join(o.World, "bridge.yaml")}, inNamespace...),
		append(append(node, inNamespace...), "--params-file", filepath.Join(o.World, "params.yaml")),
	}
	if o.Window {
		commands = append(commands, []string{gz, "sim", "-g"})
	}
	for _, words := range commands {
		if err := s.spawn(s.ctx, words, environment, o); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stage) spawn(ctx context.Context, words, environment []string, o Options) error {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Env, command.Stdout, command.Stderr = environment, o.Log, o.Log
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = lastWord
	if err := command.Start(); err != nil {
		return err
	}
	s.children.Go(func() {
		_ = command.Wait() // its state says more
		s.stop(fmt.Errorf("%s %s ended: %s", filepath.Base(words[0]), words[1], command.ProcessState))
	})
	return nil
}
