# The default head, which is also the one simulated in Gazebo: two brows and two lips as in
# Yau's robot, eyelids, eyes and a neck. docs/head.md explains every key.

camera:
  mount: head        # what turns the camera: fixed (nothing), head or eyes
  field_of_view: 70  # degrees, side to side

blink_every: 5       # seconds between idle blinks, on average; 0 for none

# Range and rest are in the joint's unit (rad unless it says otherwise), speed in units a second.
# "direction: -1" marks a joint whose numbers fall as its role's movement grows.
joints:
  left_brow:     {role: brow_tilt, side: left,  range: [-0.5, 0.5], rest: 0, speed: 4}
  right_brow:    {role: brow_tilt, side: right, range: [-0.5, 0.5], rest: 0, speed: 4}
  upper_lip:     {role: upper_lip,              range: [-0.9, 0.7], rest: 0.1, speed: 4}
  lower_lip:     {role: lower_lip,              range: [-0.6, 1.1], rest: 0.2, speed: 4}
  eyelids:       {role: eyelid,                 range: [-0.4, 1.8], rest: 0, speed: 18}
  left_eye_pan:  {role: eye_pan,   side: left,  range: [-0.6, 0.6], rest: 0, speed: 6}
  right_eye_pan: {role: eye_pan,   side: right, range: [-0.6, 0.6], rest: 0, speed: 6}
  eye_tilt:      {role: eye_tilt,               range: [-0.4, 0.4], rest: 0, speed: 6}
  head_pan:      {role: head_pan,               range: [-1.0, 1.0], rest: 0, speed: 3}
  head_tilt:     {role: head_tilt,              range: [-0.5, 0.5], rest: 0, speed: 2}

# How far each joint goes from rest (0) towards either end of its range (1 and -1).
poses:
  calm: {}
  excitement: {left_brow: 0.3, right_brow: 0.3, upper_lip: 0.3, lower_lip: 1, eyelids: -0.5}
  depression: {left_brow: 0.8, right_brow: 0.8, upper_lip: -0.7, lower_lip: -1, eyelids: 0.4}
  stress:     {left_brow: -0.9, right_brow: -0.9, upper_lip: -0.6, lower_lip: -0.5, eyelids: 0.2}
  fear:       {left_brow: 1, right_brow: 1, upper_lip: -1, lower_lip: 0.3, eyelids: -1}

outputs:
  - topic: face_controller/joint_trajectory
    type: JointTrajectory
