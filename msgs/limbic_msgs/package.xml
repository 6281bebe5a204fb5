<?xml version="1.0"?>
<package format="3">
  <name>limbic_msgs</name>
  <version>0.1.0</version>
  <description>The messages in which Limbic reports a robot's fear, its emotion and the faces it sees.</description>
  <maintainer email="maintainers@users.noreply.limbic.example">Limbic maintainers</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend condition="$ROS_VERSION != 1">ament_cmake</buildtool_depend>
  <buildtool_depend condition="$ROS_VERSION != 1">rosidl_default_generators</buildtool_depend>
  <buildtool_depend condition="$ROS_VERSION == 1">catkin</buildtool_depend>
  <build_depend condition="$ROS_VERSION == 1">message_generation</build_depend>
  <depend>std_msgs</depend>
  <exec_depend condition="$ROS_VERSION != 1">rosidl_default_runtime</exec_depend>
  <exec_depend condition="$ROS_VERSION == 1">message_runtime</exec_depend>
  <member_of_group>rosidl_interface_packages</member_of_group>

  <export>
    <build_type condition="$ROS_VERSION == 1">catkin</build_type>
    <build_type condition="$ROS_VERSION != 1">ament_cmake</build_type>
  </export>
</package>
