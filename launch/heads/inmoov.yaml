# An InMoov-style head: neck and eyes on trajectory controllers, in radians, and a servo face whose
# driver takes degrees. Joint and topic names follow SOP-Robot. The angles are examples that no
# real InMoov has run: measure your own. docs/head.md explains every key.

camera:
  mount: eyes
  field_of_view: 60

joints:
  head_pan_joint:              {role: head_pan,  range: [-0.8, 0.8], rest: 0, speed: 1.5}
  head_tilt_vertical_joint:    {role: head_tilt, range: [-0.3, 0.3], rest: 0, speed: 0.8, direction: -1}
  head_tilt_left_joint:        {range: [-0.2, 0.2], rest: 0, speed: 0.8}
  head_tilt_right_joint:       {range: [-0.2, 0.2], rest: 0, speed: 0.8}
  eyes_shift_horizontal_joint: {role: eye_pan,  range: [-0.4, 0.4], rest: 0, speed: 4}
  eyes_shift_vertical_joint:   {role: eye_tilt, range: [-0.3, 0.3], rest: 0, speed: 4, direction: -1}
  head_jaw_joint:              {role: jaw, range: [0, 0.5], rest: 0, speed: 2}

  left_brow:          {role: brow_lift,    side: left,  unit: deg, range: [60, 120], rest: 90, speed: 200}
  right_brow:         {role: brow_lift,    side: right, unit: deg, range: [60, 120], rest: 90, speed: 200, direction: -1}
  left_inner_brow:    {role: brow_tilt,    side: left,  unit: deg, range: [60, 120], rest: 90, speed: 200}
  right_inner_brow:   {role: brow_tilt,    side: right, unit: deg, range: [60, 120], rest: 90, speed: 200, direction: -1}
  left_mouth_corner:  {role: mouth_corner, side: left,  unit: deg, range: [60, 120], rest: 90, speed: 200}
  right_mouth_corner: {role: mouth_corner, side: right, unit: deg, range: [60, 120], rest: 90, speed: 200, direction: -1}
  upper_lip:          {role: upper_lip,                 unit: deg, range: [70, 110], rest: 90, speed: 200}

poses:
  calm: {}
  excitement:
    {left_brow: 0.6, right_brow: 0.6, left_mouth_corner: 1, right_mouth_corner: 1, head_jaw_joint: 0.4}
  depression:
    {left_brow: -0.3, right_brow: -0.3, left_inner_brow: 0.9, right_inner_brow: 0.9,
     left_mouth_corner: -1, right_mouth_corner: -1}
  stress:
    {left_brow: -0.6, right_brow: -0.6, left_inner_brow: -1, right_inner_brow: -1,
     left_mouth_corner: -0.4, right_mouth_corner: -0.4, upper_lip: -0.6}
  fear:
    {left_brow: 1, right_brow: 1, left_inner_brow: 1, right_inner_brow: 1,
     left_mouth_corner: -0.6, right_mouth_corner: -0.6, upper_lip: -0.5, head_jaw_joint: 0.8}

outputs:
  - topic: head_controller/joint_trajectory
    type: JointTrajectory
    joints: [head_pan_joint, head_tilt_right_joint, head_tilt_left_joint, head_tilt_vertical_joint]
  - topic: eyes_controller/joint_trajectory
    type: JointTrajectory
    joints: [eyes_shift_horizontal_joint, eyes_shift_vertical_joint]
  - topic: jaw_controller/joint_trajectory
    type: JointTrajectory
    joints: [head_jaw_joint]
  # This driver jumps to each point, so nothing is sent until /joint_states reports these joints
  # or you give each a "start".
  - topic: i2head/joint_commands
    type: JointTrajectory
    ignores_duration: true
    joints: [left_brow, right_brow, left_inner_brow, right_inner_brow, upper_lip, left_mouth_corner, right_mouth_corner]
