package rcl

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, 30*time.Second, 2*time.Millisecond, what)
}

// onEachVendor runs a test once per vendor, each time in a network of its own.
func onEachVendor(t *testing.T, test func(t *testing.T)) {
	for _, vendor := range []string{FastDDS, Cyclone} {
		t.Run(vendor, func(t *testing.T) {
			if testenv.Isolate(t) {
				t.Setenv("RMW_IMPLEMENTATION", vendor)
				test(t)
			}
		})
	}
}

func open(t *testing.T, options Options) *Node {
	t.Helper()
	node, err := Open(options)
	require.NoError(t, err)
	t.Cleanup(node.Close)
	return node
}

func advertise(t *testing.T, node *Node, topic string, qos pubsub.QoS) *Publisher {
	t.Helper()
	publisher, err := node.Advertise(topic, new(msgs.String), qos)
	require.NoError(t, err)
	return publisher
}

// listener collects the texts of a topic.
type listener struct {
	*Subscription
	mutex sync.Mutex
	texts []string
}

func listen(t *testing.T, node *Node, topic string, qos pubsub.QoS) *listener {
	t.Helper()
	l := new(listener)
	var err error
	l.Subscription, err = node.Subscribe(topic, new(msgs.String), qos, func(d pubsub.Delivery) {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.texts = append(l.texts, d.Message.(*msgs.String).Data)
	})
	require.NoError(t, err)
	return l
}

func (l *listener) heard() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.texts)
}

// hears repeats a text until it has arrived.
func (l *listener) hears(t *testing.T, from *Publisher, text string) {
	t.Helper()
	eventually(t, "hearing "+text, func() bool {
		return from.Publish(&msgs.String{Data: text}) == nil && slices.Contains(l.heard(), text)
	})
}

func readersOf(node *Node, topic string) (policies []dds.QoS) {
	for _, e := range node.discovery.find(func(e dds.Endpoint) bool { return !e.Writer && e.Topic == topicPrefix+topic }) {
		policies = append(policies, e.QoS)
	}
	return policies
}

func TestMixedPublishersAreEachHeardOnceAndInOrder(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		talker, hearer := open(t, Options{Name: "talker"}), open(t, Options{Name: "hearer"})
		l := listen(t, hearer, "/chat", pubsub.QoS{Depth: 1000})
		careless := advertise(t, talker, "/chat", pubsub.QoS{Reliability: pubsub.BestEffort})
		careful := advertise(t, talker, "/chat", pubsub.QoS{Depth: 1000})
		l.hears(t, careless, "careless")
		l.hears(t, careful, "careful")
		eventually(t, "both readers hear the reliable publisher", func() bool { now, _ := careful.Subscribers(); return now == 2 })
		assert.Equal(t, 2, l.Publishers())
		assert.Equal(t, []string{"/chat"}, hearer.Topics(new(msgs.String)))
		assert.Empty(t, talker.Topics(new(msgs.String)))

		var sent []string
		for i := range 100 {
			sent = append(sent, strconv.Itoa(i))
			require.NoError(t, careful.Publish(&msgs.String{Data: sent[i]}))
		}
		l.hears(t, careful, "end")
		assert.Equal(t, sent, slices.DeleteFunc(l.heard(), func(text string) bool { return len(text) > 2 }))

		require.NoError(t, careless.Close())
		eventually(t, "only the reliable reader stays", func() bool {
			return slices.Equal(readersOf(talker, "/chat"), []dds.QoS{{Reliable: true}})
		})
	})
}

func TestLatchedSubscriptionHearsLatchedAndVolatilePublishers(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		talker, hearer := open(t, Options{Name: "talker"}), open(t, Options{Name: "hearer"})
		require.NoError(t, advertise(t, talker, "/hold", pubsub.QoS{Latched: true}).Publish(&msgs.String{Data: "before"}))
		l := listen(t, hearer, "/hold", pubsub.QoS{Latched: true})
		eventually(t, "the latched message", func() bool { return slices.Contains(l.heard(), "before") })
		l.hears(t, advertise(t, talker, "/hold", pubsub.QoS{}), "after")
	})
}

func TestClosedEndpointsLeaveNothingBehind(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		talker, hearer := open(t, Options{Name: "talker"}), open(t, Options{Name: "hearer"})
		goroutines := runtime.NumGoroutine()
		for i := range 20 {
			topic := fmt.Sprintf("/faces/f%d", i)
			publisher, l := advertise(t, talker, topic, pubsub.QoS{}), listen(t, hearer, topic, pubsub.QoS{})
			l.hears(t, publisher, "face")
			require.NoError(t, l.Close())
			eventually(t, "the subscriber leaves", func() bool { now, ever := publisher.Subscribers(); return now == 0 && ever == 1 })
			require.NoError(t, publisher.Close())
			assert.ErrorIs(t, publisher.Publish(new(msgs.String)), ErrClosed)
		}
		for _, node := range []*Node{talker, hearer} {
			eventually(t, "the endpoints are forgotten", func() bool {
				return len(node.discovery.find(func(e dds.Endpoint) bool { return strings.HasPrefix(e.Topic, "rt/faces") })) == 0
			})
			assert.Len(t, node.members, 1, "only /rosout")
			assert.Len(t, node.graph.writers, 1)
			assert.Empty(t, node.graph.readers)
		}
		assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines+20, "each of the vendor's threads counts once")
	})
}

func TestGraphFollowsThePeersLayoutAndStaysWithHumble(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		openOn := func(distro string) *Node {
			t.Setenv("ROS_DISTRO", distro)
			return open(t, Options{Name: "node", Namespace: "/robot"})
		}
		follower := openOn("")
		assert.Nil(t, follower.graph.info(), "silent until a peer speaks")
		openOn("jazzy")
		eventually(t, "16 bytes", func() bool { _, is := follower.graph.info().(*msgs.ParticipantEntitiesInfo[msgs.Gid]); return is })
		openOn("humble")
		eventually(t, "24 bytes", func() bool { _, is := follower.graph.info().(*msgs.ParticipantEntitiesInfo[msgs.HumbleGid]); return is })
		follower.graph.learnLayout(dds.Sample{Data: msgs.Marshal(openOn("jazzy").graph.info())})
		assert.Equal(t, humbleGids, layoutIn(msgs.Marshal(follower.graph.info())))
	})
}

func TestDiscoveryVariables(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		openWith := func(t *testing.T, name, value string) *Node {
			t.Setenv(name, value)
			defer t.Setenv(name, "")
			return open(t, Options{Name: "node"})
		}
		hearer := open(t, Options{Name: "hearer"})
		l := listen(t, hearer, "/chat", pubsub.QoS{Depth: 1000})
		strangers := []*Publisher{
			advertise(t, openWith(t, "ROS_DOMAIN_ID", "7"), "/chat", pubsub.QoS{}),
			advertise(t, openWith(t, "ROS_AUTOMATIC_DISCOVERY_RANGE", "OFF"), "/chat", pubsub.QoS{}),
		}
		for _, setting := range [][2]string{
			{"ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"}, {"ROS_AUTOMATIC_DISCOVERY_RANGE", "SYSTEM_DEFAULT"},
			{"ROS_LOCALHOST_ONLY", "1"}, {"ROS_STATIC_PEERS", "127.0.0.1;localhost"},
		} {
			l.hears(t, advertise(t, openWith(t, setting[0], setting[1]), "/chat", pubsub.QoS{}), setting[0]+setting[1])
		}
		for _, stranger := range strangers {
			_, ever := stranger.Subscribers()
			assert.Zero(t, ever)
		}
	})
}

func TestConfinedNodesBindOnlyLoopbackWhateverTheEnvironmentSays(t *testing.T) {
	if !testenv.Isolate(t) {
		return
	}
	t.Setenv("RMW_IMPLEMENTATION", "rmw_zenoh_cpp")
	t.Setenv("ROS_DISCOVERY_SERVER", "127.0.0.1:11811")
	t.Setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
	talker, hearer := open(t, Options{Name: "talker", Confined: true}), open(t, Options{Name: "hearer", Confined: true})
	listen(t, hearer, "/chat", pubsub.QoS{}).hears(t, advertise(t, talker, "/chat", pubsub.QoS{}), "hello")

	sockets, err := os.ReadFile("/proc/self/net/udp")
	require.NoError(t, err)
	rows := strings.Split(strings.TrimSpace(string(sockets)), "\n")[1:]
	require.NotEmpty(t, rows)
	for _, row := range rows {
		assert.Regexp(t, "^0100007F:", strings.Fields(row)[1])
	}
	mappings, err := os.ReadFile("/proc/self/maps")
	require.NoError(t, err)
	assert.NotContains(t, string(mappings), "/dev/shm")
}
