package ros1

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	nodeName   = "limbic"
	masterPort = "11311"
)

// settings is what the command line and the environment say.
type settings struct {
	args   rcl.Args
	names  rcl.Names
	master string // host and port
	host   string // by which peers reach the node; "" is the address that the master sees
}

// readSettings rewrites ROS 1's arguments as ROS 2's, which mean the same, and parses both.
func readSettings(remaps, rosArgs []string) (s settings, err error) {
	special := map[string]string{}
	var translated []string
	for _, remap := range remaps {
		from, to, _ := strings.Cut(remap, ":=")
		switch {
		case from == "" || to == "":
			return s, fmt.Errorf("%.80q is not a ROS 1 argument: expected from:=to, _parameter:=value or __name:=name", remap)
		case strings.HasPrefix(from, "__"):
			if !strings.Contains(" __name __ns __master __hostname __ip __log ", " "+from+" ") {
				return s, fmt.Errorf("unknown special argument %.80s: there are __name, __ns, __master, __hostname, __ip and __log", from)
			}
			special[from] = to
		case strings.HasPrefix(from, "_"):
			translated = append(translated, "-p", parameterName(from[1:])+":="+to)
		default:
			translated = append(translated, "-r", ros2Name(from)+":="+ros2Name(to))
		}
	}
	if s.args, err = rcl.ParseArgs(append(translated, rosArgs...)); err != nil {
		return s, err
	}
	namespace := path.Join("/", cmp.Or(special["__ns"], os.Getenv("ROS_NAMESPACE")))
	if s.names, err = s.args.Names(cmp.Or(special["__name"], nodeName), namespace); err != nil {
		return s, err
	}
	s.host = cmp.Or(special["__hostname"], special["__ip"], os.Getenv("ROS_HOSTNAME"), os.Getenv("ROS_IP"))
	uri := cmp.Or(special["__master"], os.Getenv("ROS_MASTER_URI"), "http://localhost:"+masterPort)
	master, err := url.Parse(uri)
	if err != nil || master.Scheme != "http" || master.Hostname() == "" {
		return s, fmt.Errorf("ROS_MASTER_URI is %.80q, and must look like http://localhost:%s", uri, masterPort)
	}
	s.master = net.JoinHostPort(master.Hostname(), cmp.Or(master.Port(), masterPort))
	return s, nil
}

// ros2Name writes ROS 1's private "~fear" as "~/fear".
func ros2Name(name string) string {
	if private, found := strings.CutPrefix(name, "~"); found {
		return path.Join("~", private)
	}
	return path.Clean(name)
}

// parameterName writes ROS 1's "fear/learning" as "fear.learning".
func parameterName(key string) string { return strings.ReplaceAll(key, "/", ".") }
