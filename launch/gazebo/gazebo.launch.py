"""Limbic on a simulated head: ros2 launch limbic gazebo.launch.py. It needs Gazebo Harmonic and ros_gz_bridge.

It cannot move or teach a real robot: all but /clock stays inside the namespace, and the memory is thrown away.
"""

from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch_ros.actions import Node

HERE = Path(__file__).resolve().parent


def start(context: LaunchContext) -> list[Action]:
    """Start Gazebo, the bridge and the node. All end when one does."""
    given = context.launch_configurations
    namespace = given["namespace"].strip("/")
    if not namespace:
        message = "namespace must not be empty: it keeps the simulation away from the real robot"
        raise ValueError(message)
    headless = [] if given["gui"].lower() == "true" else ["-s", "--headless-rendering"]
    gazebo = ExecuteProcess(
        cmd=["gz", "sim", "-r", *headless, str(HERE / "room.sdf")],
        additional_env={"GZ_SIM_RESOURCE_PATH": str(HERE)},
        output="screen",
        on_exit=Shutdown(),
    )
    bridge = Node(
        package="ros_gz_bridge",
        executable="parameter_bridge",
        namespace=namespace,
        parameters=[{"config_file": str(HERE / "bridge.yaml")}],
        output="screen",
        on_exit=Shutdown(),
    )
    node = Node(
        package="limbic",
        executable="limbic",
        namespace=namespace,
        parameters=[str(HERE / "params.yaml")],
        arguments=["--dashboard"] if given["dashboard"].lower() == "true" else [],
        output="screen",
        on_exit=Shutdown(),
    )
    return [gazebo, bridge, node]


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments."""
    return LaunchDescription(
        [
            DeclareLaunchArgument("namespace", default_value="sim", description="Holds everything but /clock."),
            DeclareLaunchArgument("gui", default_value="true", description="Open Gazebo's window."),
            DeclareLaunchArgument(
                "dashboard", default_value="false", description="Serve the dashboard on this machine."
            ),
            OpaqueFunction(function=start),
        ],
    )
