"""Limbic on a playing bag: ros2 launch limbic bag.launch.py bag:=my_bag camera:=/image_raw.

It cannot move or teach a real robot. Only the camera, stimuli and lessons are played, and they, the
clock and the head's commands stay inside the namespace. The memory is thrown away.
"""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch_ros.actions import Node

DISCOVERY_SECONDS = "2"  # lets the node start and connect before the first frame


def start(context: LaunchContext) -> list[Action]:
    """Start the node and the player. Both end when either does."""
    given = context.launch_configurations
    namespace = "/" + given["namespace"].strip("/")
    if namespace == "/":
        message = "namespace must not be empty: it keeps the bag away from the real robot"
        raise ValueError(message)
    camera = "/" + given["camera"].lstrip("/")
    played = [camera, "/limbic/stimulus", "/limbic/teach"]
    remaps = [f"{topic}:={namespace}{topic}" for topic in [*played, "/clock"]]

    node = Node(
        package="limbic",
        executable="limbic",
        namespace=namespace,
        parameters=[
            {
                "image_topics": [namespace + camera],
                "head.profile": given["head"],
                "use_sim_time": True,
                "sandbox": True,
                "memory.persist": False,
            },
        ],
        remappings=[("/clock", f"{namespace}/clock")],
        arguments=["--dashboard"] if given["dashboard"].lower() == "true" else [],
        output="screen",
        on_exit=Shutdown(),
    )
    options = ["--clock", "100", "--delay", DISCOVERY_SECONDS, "--rate", given["rate"]]
    if given["loop"].lower() == "true":
        options.append("--loop")
    player = ExecuteProcess(
        cmd=["ros2", "bag", "play", given["bag"], *options, "--topics", *played, "--remap", *remaps],
        output="screen",
        on_exit=Shutdown(),
    )
    return [node, player]


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments."""
    return LaunchDescription(
        [
            DeclareLaunchArgument("bag", description="The bag to play."),
            DeclareLaunchArgument(
                "camera", default_value="/camera/image_raw", description="The image topic in the bag."
            ),
            DeclareLaunchArgument("namespace", default_value="replay", description="Keeps it from the real robot."),
            DeclareLaunchArgument("head", default_value="default", description="A head's name, or a profile's path."),
            DeclareLaunchArgument("rate", default_value="1.0", description="The speed of play."),
            DeclareLaunchArgument("loop", default_value="false", description="Play again and again."),
            DeclareLaunchArgument(
                "dashboard", default_value="false", description="Serve the dashboard on this machine."
            ),
            OpaqueFunction(function=start),
        ],
    )
