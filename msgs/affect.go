package msgs

// Affect is the whole response to one frame. limbic_msgs/msg/Affect.msg explains the fields.
type Affect struct {
	Header         Header
	Fear           float32
	FearFast       float32
	FearSlow       float32
	Looming        float32
	Emotion        string
	Valence        float32
	Arousal        float32
	Threat         [4]float32
	AttendedFace   string
	Faces          []Face
	JointNames     []string
	JointPositions []float64
}

// TypeName implements Message.
func (*Affect) TypeName() string { return "limbic_msgs/msg/Affect" }

// Face is one person's face and what it shows.
type Face struct {
	ID         string
	Box        [4]float32
	Emotion    string
	Confidence float32
	Valence    float32
	Arousal    float32
}

// TypeName implements Message.
func (*Face) TypeName() string { return "limbic_msgs/msg/Face" }

// Expression is a facial expression in ROS4HRI, a person's or the robot's.
type Expression struct {
	Header     Header
	Expression string
	Valence    float32
	Arousal    float32
	Confidence float32
}

// TypeName implements Message.
func (*Expression) TypeName() string { return "hri_msgs/msg/Expression" }

// IdsList names the faces in view.
type IdsList struct { //nolint:revive // as ROS spells it
	Header Header
	IDs    []string
}

// TypeName implements Message.
func (*IdsList) TypeName() string { return "hri_msgs/msg/IdsList" }

// NormalizedRegionOfInterest2D is a box in fractions of the frame.
type NormalizedRegionOfInterest2D struct {
	Header Header
	Xmin   float32
	Ymin   float32
	Xmax   float32
	Ymax   float32
	C      float32 // confidence
}

// TypeName implements Message.
func (*NormalizedRegionOfInterest2D) TypeName() string {
	return "hri_msgs/msg/NormalizedRegionOfInterest2D"
}
