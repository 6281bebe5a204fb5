// Package dds is the little of DDS that a ROS 2 node needs: keyless topics of raw CDR bytes.
// The packages cyclone and fastdds implement it.
//
// Callbacks run on the vendor's threads, under its locks, and may start before the call that
// registers them returns. They must be quick and must not call back into the vendor.
package dds

import "time"

// SocketBuffer is the size asked of the kernel for each socket: room for a raw 4K frame.
// Linux grants net.core.rmem_max at most.
const SocketBuffer = 32 << 20

// LocalParticipants is how many participants per host are looked for without multicast, as in ROS.
const LocalParticipants = 32

// UnicastAnnouncement is the period of announcements without multicast.
// A peer that starts later, and only multicasts, finds the participant no sooner than this.
const UnicastAnnouncement = 500 * time.Millisecond

// GUID identifies a participant, a reader or a writer.
type GUID [16]byte

// SameParticipant reports whether both belong to one participant.
func (g GUID) SameParticipant(other GUID) bool { return [12]byte(g[:]) == [12]byte(other[:]) }

// IsCyclone reports whether Cyclone DDS made the GUID, which starts with its maker's vendor id.
func (g GUID) IsCyclone() bool { return g[0] == 0x01 && g[1] == 0x10 }

// Range says how far discovery reaches.
type Range int

// The ranges. All but Loopback are values of ROS_AUTOMATIC_DISCOVERY_RANGE.
const (
	Subnet        Range = iota // multicast, and Peers
	Localhost                  // this host, and Peers
	Loopback                   // this host, through sockets bound to 127.0.0.1
	Off                        // nobody
	SystemDefault              // whatever the vendor's own configuration says
)

// Config describes a participant.
type Config struct {
	Domain   int
	Range    Range
	Peers    []string // IPv4 addresses
	UserData string
	// IgnoreEnvironment keeps the vendor from following its own variables and configuration files.
	IgnoreEnvironment bool
	// Discovered hears of every reader and writer in the domain, the participant's own included.
	Discovered func(e Endpoint, alive bool)
}

// QoS holds the policies that decide whether a reader and a writer match.
type QoS struct {
	Reliable bool
	Latched  bool // transient local
}

// Topic describes one reader's or writer's side of a topic.
type Topic struct {
	Name, Type string
	QoS
	Depth    int           // history is always keep-last, so a stalled reader never blocks a writer
	Lifespan time.Duration // of a writer's samples; zero is unlimited
	UserData string
}

// Endpoint is a discovered reader or writer. Once it is gone, only GUID is set.
type Endpoint struct {
	GUID        GUID
	Writer      bool
	Topic, Type string
	QoS
	UserData string
}

// Identity names a request, so that a reply can refer to it.
type Identity struct {
	Client   GUID
	Sequence int64
}

// Sample is a received message.
type Sample struct {
	Data   []byte // the vendor's own buffer: valid only during the callback
	Writer GUID
	Sent   int64 // nanoseconds by the writer's clock
	// Related is what the writer gave to Write. A request gives only a client, and gets the sample's
	// own sequence number. Cyclone DDS cannot carry it.
	Related Identity
}

// Participant is a member of a domain.
type Participant interface {
	GUID() GUID
	// NewWriter calls matched whenever a reader connects or leaves.
	NewWriter(topic Topic, matched func(reader GUID, connected bool)) (Writer, error)
	NewReader(topic Topic, received func(Sample)) (Reader, error)
	// Close leaves the domain. Readers and writers must be closed first.
	Close()
}

// Writer publishes on a topic.
type Writer interface {
	GUID() GUID
	// Write sends a copy of data, which starts with the CDR encapsulation header.
	Write(data []byte, related Identity) error
	// Flush waits until reliable readers have acknowledged everything, or the timeout has passed.
	Flush(timeout time.Duration)
	// Close deletes the writer. No callback runs after it.
	Close()
}

// Reader subscribes to a topic.
type Reader interface {
	GUID() GUID
	// Close deletes the reader. No callback runs after it.
	Close()
}
