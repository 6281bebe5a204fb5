# Every parameter, at its default. Copy this file and keep the lines that you change.
/**:
  ros__parameters:
    # The cameras, 1 to 16. A topic that ends in /compressed carries CompressedImage, any other Image.
    # Takes a list of 1 to 16 different names.
    image_topics: [camera/image_raw]

    # How to subscribe to the cameras on ROS 2; auto follows each camera.
    # Takes one of auto, reliable, best_effort.
    image_reliability: auto

    # Seconds without a frame before a camera is reported missing.
    # Takes a number from 0.5 to 60.
    image_timeout: 3.0

    # Take the time from /clock.
    # Takes true or false.
    use_sim_time: false

    # Become active at start-up, without a lifecycle manager.
    # Takes true or false.
    autostart: true

    # Keep the head's and ROS4HRI's topics inside the node's namespace even where their names are absolute, so that a bag or a simulation cannot move the real robot.
    # Takes true or false.
    sandbox: false

    # Seeds everything random.
    # Takes a whole number from 0 to 4294967295.
    seed: 1

    # The head: default, yau, inmoov, or the path of a profile.
    # Takes text.
    head.profile: default

    # How faces are found; none takes the whole frame as a face.
    # Takes one of cascade, yunet, none.
    faces.detector: cascade

    # The path of YuNet's ONNX file; empty is where 'make models' puts it.
    # Takes text.
    faces.yunet_model: ''

    # The path of an ONNX network that replaces the built-in cortex.
    # Takes text.
    cortex.model: ''

    # The path of a model from 'limbic train' that replaces the built-in one.
    # Takes text.
    amygdala.model: ''

    # Go on with wake-sleep learning on the faces in view.
    # Takes true or false.
    amygdala.learning: true

    # Keep the link from the LP map to the AM map.
    # Takes true or false.
    fear.direct_route: true

    # Let the maps learn; false freezes them.
    # Takes true or false.
    fear.learning: true

    # Let a startle act as a stimulus, so that what looms comes to be feared.
    # Takes true or false.
    fear.startle_conditions: false

    # Keep what 'limbic run' learns across restarts.
    # Takes true or false.
    memory.persist: true

    # Where to keep it; empty is a file named after the node in the user's state folder.
    # Takes text.
    memory.file: ''
