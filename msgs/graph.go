package msgs

// Gid identifies a DDS entity on Iron, Jazzy and later: its GUID.
type Gid struct {
	Data [16]byte
}

// TypeName implements Message.
func (*Gid) TypeName() string { return "rmw_dds_common/msg/Gid" }

// HumbleGid identifies a DDS entity on Humble: its GUID and eight zeros.
type HumbleGid struct {
	Data [24]byte
}

// TypeName implements Message.
func (*HumbleGid) TypeName() string { return new(Gid).TypeName() }

// GidLayout is either form of a Gid. They share a name and cannot read each other.
type GidLayout interface{ Gid | HumbleGid }

// ParticipantEntitiesInfo tells the ROS graph which nodes a DDS participant holds.
type ParticipantEntitiesInfo[G GidLayout] struct {
	Gid                 G
	NodeEntitiesInfoSeq []NodeEntitiesInfo[G]
}

// TypeName implements Message.
func (*ParticipantEntitiesInfo[G]) TypeName() string {
	return "rmw_dds_common/msg/ParticipantEntitiesInfo"
}

// NodeEntitiesInfo lists one node's readers and writers.
type NodeEntitiesInfo[G GidLayout] struct {
	NodeNamespace string `max:"256"`
	NodeName      string `max:"256"`
	ReaderGidSeq  []G
	WriterGidSeq  []G
}

// TypeName implements Message.
func (*NodeEntitiesInfo[G]) TypeName() string { return "rmw_dds_common/msg/NodeEntitiesInfo" }
