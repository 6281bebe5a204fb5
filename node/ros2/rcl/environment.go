package rcl

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/internal/dds/cyclone"
	"github.com/limbic/limbic/internal/dds/fastdds"
)

// The values of RMW_IMPLEMENTATION that are served.
const (
	FastDDS = "rmw_fastrtps_cpp"
	Cyclone = "rmw_cyclonedds_cpp"
)

const maxDomain = 232 // beyond it, the domain's ports do not fit in 16 bits

// environment is what ROS's variables say.
type environment struct {
	vendor   string
	config   dds.Config
	layout   gidLayout
	warnings []string
}

func readEnvironment(confined bool) (environment, error) {
	e := environment{vendor: FastDDS, layout: layoutOf(os.Getenv("ROS_DISTRO"))}
	if text := strings.TrimSpace(os.Getenv("ROS_DOMAIN_ID")); text != "" {
		domain, err := strconv.Atoi(text)
		if err != nil || domain < 0 || domain > maxDomain {
			return e, fmt.Errorf("ROS_DOMAIN_ID is %.40q, and must be a whole number from 0 to %d", text, maxDomain)
		}
		e.config.Domain = domain
	}
	if confined {
		e.config.Range, e.config.IgnoreEnvironment = dds.Loopback, true
		return e, nil
	}

	e.vendor = cmp.Or(os.Getenv("RMW_IMPLEMENTATION"), FastDDS)
	if e.vendor != FastDDS && e.vendor != Cyclone {
		return e, fmt.Errorf("RMW_IMPLEMENTATION is %.40q, and must be %s or %s", e.vendor, FastDDS, Cyclone)
	}
	if os.Getenv("ROS_SECURITY_ENABLE") == "true" {
		if os.Getenv("ROS_SECURITY_STRATEGY") == "Enforce" {
			return e, errors.New("ROS_SECURITY_STRATEGY is Enforce, and DDS security is not supported")
		}
		e.warnings = append(e.warnings, "ROS_SECURITY_ENABLE is set, but DDS security is not supported: running without it")
	}
	err := e.readDiscovery()
	return e, err
}

func (e *environment) readDiscovery() error {
	if os.Getenv("ROS_LOCALHOST_ONLY") == "1" {
		// Humble binds to the loopback interface; later releases only limit discovery.
		if e.config.Range = dds.Loopback; e.layout == shortGids {
			e.config.Range = dds.Localhost
		}
		return nil
	}
	ranges := map[string]dds.Range{"": dds.Subnet, "SUBNET": dds.Subnet, "LOCALHOST": dds.Localhost, "OFF": dds.Off, "SYSTEM_DEFAULT": dds.SystemDefault}
	name := os.Getenv("ROS_AUTOMATIC_DISCOVERY_RANGE")
	var known bool
	if e.config.Range, known = ranges[name]; !known {
		e.config.Range = dds.Localhost
		e.warnings = append(e.warnings, fmt.Sprintf("ROS_AUTOMATIC_DISCOVERY_RANGE is %.40q, which is unknown: using LOCALHOST", name))
	}
	if !slices.Contains([]dds.Range{dds.Subnet, dds.Localhost}, e.config.Range) {
		return nil
	}
	for _, host := range strings.Fields(strings.ReplaceAll(os.Getenv("ROS_STATIC_PEERS"), ";", " ")) {
		address, err := net.ResolveIPAddr("ip4", host)
		if err != nil {
			return fmt.Errorf("ROS_STATIC_PEERS names %.80q, which has no IPv4 address: %w", host, err)
		}
		e.config.Peers = append(e.config.Peers, address.IP.String())
	}
	return nil
}

func (e *environment) join() (dds.Participant, error) {
	if e.vendor == Cyclone {
		return cyclone.Open(e.config)
	}
	return fastdds.Open(e.config)
}
