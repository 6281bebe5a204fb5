# The real ROS 1 master, tools and message classes that node/ros1 is tested against.
APT_TEST += python3-rosmaster python3-rostopic python3-rosnode python3-rosparam python3-rospy \
	python3-std-msgs python3-sensor-msgs python3-trajectory-msgs python3-diagnostic-msgs
