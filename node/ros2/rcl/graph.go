package rcl

import (
	"bytes"
	"sync"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
)

const graphTopic = "ros_discovery_info"

// gidLayout is the form of a Gid on the graph's topic. A release understands only its own, and
// Humble's tools fail on the later form, so among mixed peers the greatest layout wins.
type gidLayout int

const (
	unknownGids gidLayout = iota
	shortGids             // Iron and later
	humbleGids
)

func layoutOf(distro string) gidLayout {
	switch distro {
	case "":
		return unknownGids
	case "foxy", "galactic", "humble":
		return humbleGids
	}
	return shortGids
}

// layoutIn recognises a peer's sample. Humble pads the first Gid with zeros where the later form
// has its count of nodes; with no nodes, the later form ends there.
func layoutIn(sample []byte) gidLayout {
	const paddingStart, paddingEnd, shortestHumble = 20, 28, 32
	if len(sample) >= shortestHumble && bytes.Equal(sample[paddingStart:paddingEnd], make([]byte, paddingEnd-paddingStart)) {
		return humbleGids
	}
	return shortGids
}

// graph tells other nodes this one's name and which readers and writers are its own.
type graph struct {
	participant dds.Participant
	self        dds.GUID
	names       Names
	writer      dds.Writer
	peers       dds.Reader // only where the layout has to be learned from them
	changed     signal
	stop        func()

	mutex            sync.Mutex
	layout           gidLayout
	readers, writers map[dds.GUID]bool
}

func openGraph(participant dds.Participant, names Names, layout gidLayout) (*graph, error) {
	g := &graph{
		participant: participant, self: participant.GUID(), names: names, changed: newSignal(),
		layout: layout, readers: map[dds.GUID]bool{}, writers: map[dds.GUID]bool{},
	}
	topic := describe(graphTopic, new(msgs.ParticipantEntitiesInfo[msgs.Gid]), dds.QoS{Reliable: true, Latched: true}, 1)
	var err error
	if g.writer, err = participant.NewWriter(topic, func(dds.GUID, bool) {}); err != nil {
		return nil, err
	}
	if layout == unknownGids {
		topic.Depth = dds.LocalParticipants
		if g.peers, err = participant.NewReader(topic, g.learnLayout); err != nil {
			g.writer.Close()
			return nil, err
		}
	}
	g.changed.raise()
	g.stop = start(g.announce)
	return g, nil
}

func (g *graph) learnLayout(sample dds.Sample) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if seen := layoutIn(sample.Data); seen > g.layout {
		g.layout = seen
		g.changed.raise()
	}
}

func (g *graph) announce(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-g.changed:
			if info := g.info(); info != nil {
				_ = g.writer.Write(msgs.Marshal(info), dds.Identity{}) // the next change says it all again
			}
		}
	}
}

func (g *graph) info() msgs.Message {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch g.layout {
	case shortGids:
		return entities(g, func(guid dds.GUID) msgs.Gid { return msgs.Gid{Data: guid} })
	case humbleGids:
		return entities(g, func(guid dds.GUID) (gid msgs.HumbleGid) {
			copy(gid.Data[:], guid[:])
			return gid
		})
	default:
		return nil
	}
}

func entities[G msgs.GidLayout](g *graph, gid func(dds.GUID) G) msgs.Message {
	gids := func(guids map[dds.GUID]bool) (all []G) {
		for guid := range guids {
			all = append(all, gid(guid))
		}
		return all
	}
	return &msgs.ParticipantEntitiesInfo[G]{Gid: gid(g.self), NodeEntitiesInfoSeq: []msgs.NodeEntitiesInfo[G]{{
		NodeNamespace: g.names.Namespace, NodeName: g.names.Node, ReaderGidSeq: gids(g.readers), WriterGidSeq: gids(g.writers),
	}}}
}

// newReader opens a reader that the graph lists until the returned function closes it.
func (g *graph) newReader(topic dds.Topic, received func(dds.Sample)) (closeReader func(), err error) {
	reader, err := g.participant.NewReader(topic, received)
	if err != nil {
		return nil, err
	}
	return g.list(g.readers, reader), nil
}

// newWriter opens a writer that the graph lists until the returned function closes it.
func (g *graph) newWriter(topic dds.Topic, matched func(dds.GUID, bool)) (writer dds.Writer, closeWriter func(), err error) {
	if writer, err = g.participant.NewWriter(topic, matched); err != nil {
		return nil, nil, err
	}
	return writer, g.list(g.writers, writer), nil
}

func (g *graph) list(set map[dds.GUID]bool, endpoint dds.Reader) (closeEndpoint func()) {
	guid := endpoint.GUID()
	g.update(func() { set[guid] = true })
	return func() {
		endpoint.Close()
		g.update(func() { delete(set, guid) })
	}
}

func (g *graph) update(change func()) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	change()
	g.changed.raise()
}

func (g *graph) close() {
	g.stop()
	if g.peers != nil {
		g.peers.Close()
	}
	g.writer.Close()
}
