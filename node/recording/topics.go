package recording

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/perception/frame"
)

// nodePath ends the name of a Limbic node in any namespace.
const nodePath = "/limbic/"

// chooseCameras finds the topics asked for, or else the bag's only camera.
// Its errors read on from the bag's name.
func chooseCameras(b *bag.Bag, names []string) ([]bag.Topic, error) {
	all := b.Topics()
	images := filter(all, func(t bag.Topic) bool { return newCamera(t) != nil && t.Count > 0 })
	if len(all) == 0 {
		return nil, errors.New("holds no messages")
	}
	if len(images) == 0 {
		return nil, fmt.Errorf("has no camera topic with images; its topics are %s", list(all))
	}
	if len(names) == 0 {
		if cameras := filter(images, func(t bag.Topic) bool { return len(images) > 1 && isCamera(b, t) }); len(cameras) > 0 {
			images = cameras
		}
		if len(images) > 1 {
			return nil, fmt.Errorf("has several cameras; choose with --topic: %s", list(images))
		}
		return images, nil
	}
	var chosen []bag.Topic
	for _, name := range names {
		i := slices.IndexFunc(images, func(t bag.Topic) bool { return absolute(t.Name) == absolute(name) })
		if i < 0 {
			return nil, fmt.Errorf("has no images on %q; its image topics are %s", name, list(images))
		}
		if !slices.Contains(chosen, images[i]) {
			chosen = append(chosen, images[i])
		}
	}
	return chosen, nil
}

// isCamera tells a view of the world from depth, and from pictures that Limbic or ROS4HRI made.
func isCamera(b *bag.Bag, topic bag.Topic) bool {
	if name := absolute(topic.Name); strings.HasSuffix(name, nodePath+"debug/compressed") || strings.Contains(name, "/humans/faces/") {
		return false
	}
	for record := range b.Records(topic) {
		first := newCamera(topic).message
		return record.Unmarshal(first) != nil || frame.RefuseDepth(first) == nil
	}
	return true
}

// nodeInputs finds the topics of one of the node's inputs. Where a bag holds several
// robots' nodes, it keeps those that share their namespace with the camera.
func nodeInputs(b *bag.Bag, input string, m msgs.Message, camera string, warn func(string)) []bag.Topic {
	found := filter(b.Topics(), func(t bag.Topic) bool {
		named := strings.HasSuffix(absolute(t.Name), nodePath+input)
		if named && t.Type != m.TypeName() {
			warn(fmt.Sprintf("ignoring %s, which is a %s and not a %s", t.Name, t.Type, m.TypeName()))
		}
		return named && t.Type == m.TypeName()
	})
	own := filter(found, func(t bag.Topic) bool {
		return strings.HasPrefix(absolute(camera), strings.TrimSuffix(absolute(t.Name), nodePath+input)+"/")
	})
	if len(own) > 0 {
		return own
	}
	return found
}

func absolute(topic string) string { return "/" + strings.TrimPrefix(topic, "/") }

func filter(topics []bag.Topic, keep func(bag.Topic) bool) []bag.Topic {
	return slices.DeleteFunc(slices.Clone(topics), func(t bag.Topic) bool { return !keep(t) })
}

func list(topics []bag.Topic) string {
	entries := make([]string, len(topics))
	for i, t := range topics {
		entries[i] = fmt.Sprintf("%s (%d %s)", t.Name, t.Count, msgs.ShortName(t.Type))
	}
	return strings.Join(entries, ", ")
}
