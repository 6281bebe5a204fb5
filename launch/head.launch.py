"""Limbic on a physical head: ros2 launch limbic head.launch.py head:=head.yaml camera:=/image_raw."""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

# An empty argument leaves the matter to the parameter file, or to the node's default.
ARGUMENTS = {
    "namespace": "The node's namespace.",
    "params_file": "A parameter file; limbic.yaml beside this file lists every parameter.",
    "head": "The head: default, yau, inmoov, or the path of a profile.",
    "camera": "The image topic, or several between commas.",
    "dashboard": "true serves the dashboard on this machine.",
}


def start(context: LaunchContext) -> list[Node]:
    """Start the node with the arguments that were given."""
    given = {name: value for name in ARGUMENTS if (value := context.launch_configurations[name])}
    parameters: list[str | dict[str, str | list[str]]] = []
    if "params_file" in given:
        parameters.append(given["params_file"])
    if "head" in given:
        parameters.append({"head.profile": given["head"]})
    if "camera" in given:
        parameters.append({"image_topics": [topic.strip() for topic in given["camera"].split(",")]})
    node = Node(
        package="limbic",
        executable="limbic",
        namespace=given.get("namespace"),
        parameters=parameters,
        arguments=["--dashboard"] if given.get("dashboard", "").lower() == "true" else [],
        output="screen",
        sigterm_timeout="15",  # the face takes its time to come to rest
    )
    return [node]


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments."""
    declared = [DeclareLaunchArgument(name, default_value="", description=text) for name, text in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
