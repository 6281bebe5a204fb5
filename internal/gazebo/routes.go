// Package gazebo reads a ros_gz_bridge configuration and converts the messages that Limbic's
// simulation needs. It is pure Go; package transport talks to Gazebo itself.
package gazebo

import (
	"cmp"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/limbic/limbic/internal/yamlfile"
	"github.com/limbic/limbic/msgs"
)

// Route carries one topic across the bridge, one way.
type Route struct {
	ROSTopic, GazeboTopic string
	conversion
}

// GazeboType is the name of the route's type in Gazebo.
func (r Route) GazeboType() string { return r.gzType }

// Prototype is an empty message of the route's type in ROS.
func (r Route) Prototype() msgs.Message { return r.prototype }

// FromGazebo reports the route's direction.
func (r Route) FromGazebo() bool { return r.toROS != nil }

// ToROS converts a message on a route from Gazebo. Its pixels alias data.
func (r Route) ToROS(data []byte) (msgs.Message, error) {
	message, err := ParseProto(data)
	if err != nil {
		return nil, err
	}
	return r.toROS(message)
}

// ToGazebo converts a message on a route from ROS.
func (r Route) ToGazebo(message msgs.Message) ([]byte, error) { return r.toGazebo(message) }

// LoadRoutes reads a file in ros_gz_bridge's format. It ignores the keys for queues and laziness.
func LoadRoutes(path string) ([]Route, error) {
	root, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	if root.Kind != yaml.SequenceNode {
		return nil, fmt.Errorf("%s:%d: expected a list of topics", path, root.Line)
	}
	routes := make([]Route, len(root.Content))
	for i, node := range root.Content {
		if routes[i], err = readRoute(node); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, node.Line, err)
		}
	}
	return routes, nil
}

func readRoute(node *yaml.Node) (Route, error) {
	var entry struct {
		Topic     string `yaml:"topic_name"`
		ROSTopic  string `yaml:"ros_topic_name"`
		GzTopic   string `yaml:"gz_topic_name"`
		ROSType   string `yaml:"ros_type_name"`
		GzType    string `yaml:"gz_type_name"`
		Direction string `yaml:"direction"`
	}
	if err := node.Decode(&entry); err != nil {
		return Route{}, err
	}
	if (entry.Topic == "") == (entry.ROSTopic+entry.GzTopic == "") {
		return Route{}, errors.New("give either topic_name, or ros_topic_name and gz_topic_name")
	}
	for _, c := range conversions() {
		if c.gzType != entry.GzType || c.prototype.TypeName() != entry.ROSType {
			continue
		}
		route := Route{cmp.Or(entry.Topic, entry.ROSTopic, entry.GzTopic), cmp.Or(entry.Topic, entry.GzTopic, entry.ROSTopic), c}
		direction := "ROS_TO_GZ"
		if route.FromGazebo() {
			direction = "GZ_TO_ROS"
		}
		if entry.Direction != direction {
			return Route{}, fmt.Errorf("this bridge carries %s only with direction: %s", entry.ROSType, direction)
		}
		return route, nil
	}
	return Route{}, fmt.Errorf("this bridge cannot pair %q with %q: use ros_gz_bridge", entry.ROSType, entry.GzType)
}
