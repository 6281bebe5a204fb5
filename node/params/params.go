// Package params declares the node's parameters, once. The parameter services, the command line,
// the reference file and the manual's table all come from the tags of Params.
package params

// Params holds a value for every parameter. A field tagged live may change while the node runs.
type Params struct {
	ImageTopics      []string `param:"image_topics" default:"[camera/image_raw]" doc:"The cameras, 1 to 16. A topic that ends in /compressed carries CompressedImage, any other Image."`
	ImageReliability string   `param:"image_reliability" default:"auto" choices:"auto reliable best_effort" doc:"How to subscribe to the cameras on ROS 2; auto follows each camera."`
	ImageTimeout     float64  `param:"image_timeout" default:"3.0" range:"0.5 60" live:"true" doc:"Seconds without a frame before a camera is reported missing."`
	UseSimTime       bool     `param:"use_sim_time" default:"false" live:"true" doc:"Take the time from /clock."`
	Autostart        bool     `param:"autostart" default:"true" doc:"Become active at start-up, without a lifecycle manager."`
	Sandbox          bool     `param:"sandbox" default:"false" doc:"Keep the head's and ROS4HRI's topics inside the node's namespace even where their names are absolute, so that a bag or a simulation cannot move the real robot."`
	Seed             int64    `param:"seed" default:"1" range:"0 4294967295" doc:"Seeds everything random."`

	HeadProfile string `param:"head.profile" default:"default" doc:"The head: default, yau, inmoov, or the path of a profile."`

	FaceDetector string `param:"faces.detector" default:"cascade" choices:"cascade yunet none" doc:"How faces are found; none takes the whole frame as a face."`
	YuNetModel   string `param:"faces.yunet_model" default:"''" doc:"The path of YuNet's ONNX file; empty is where 'make models' puts it."`

	CortexModel string `param:"cortex.model" default:"''" doc:"The path of an ONNX network that replaces the built-in cortex."`

	AmygdalaModel    string `param:"amygdala.model" default:"''" doc:"The path of a model from 'limbic train' that replaces the built-in one."`
	AmygdalaLearning bool   `param:"amygdala.learning" default:"true" live:"true" doc:"Go on with wake-sleep learning on the faces in view."`

	DirectRoute       bool `param:"fear.direct_route" default:"true" live:"true" doc:"Keep the link from the LP map to the AM map."`
	FearLearning      bool `param:"fear.learning" default:"true" live:"true" doc:"Let the maps learn; false freezes them."`
	StartleConditions bool `param:"fear.startle_conditions" default:"false" live:"true" doc:"Let a startle act as a stimulus, so that what looms comes to be feared."`

	MemoryPersist bool   `param:"memory.persist" default:"true" doc:"Keep what 'limbic run' learns across restarts."`
	MemoryFile    string `param:"memory.file" default:"''" doc:"Where to keep it; empty is a file named after the node in the user's state folder."`
}

// Default gives every parameter its default.
func Default() Params {
	var p Params
	for _, d := range Declarations() {
		if err := p.Assign(d.Name + ":=" + d.Default); err != nil {
			panic(err) // a mistyped tag
		}
	}
	return p
}
