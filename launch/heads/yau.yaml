# A four-motor head like Yau's: two brows and two lips, watched over by a camera that stays still.
# The paper gives no angles or speeds; these suit hobby servos. docs/head.md explains every key.

joints:
  left_brow:  {role: brow_tilt, side: left,  range: [-0.5, 0.5], rest: 0, speed: 3}
  right_brow: {role: brow_tilt, side: right, range: [-0.5, 0.5], rest: 0, speed: 3}
  upper_lip:  {role: upper_lip, range: [-0.8, 0.8], rest: 0, speed: 3}
  lower_lip:  {role: lower_lip, range: [-0.8, 0.8], rest: 0, speed: 3}

poses:
  calm: {}
  excitement: {left_brow: 0.3, right_brow: 0.3, upper_lip: 0.5, lower_lip: 1}
  depression: {left_brow: 0.8, right_brow: 0.8, upper_lip: -0.8, lower_lip: -1}
  stress:     {left_brow: -1, right_brow: -1, upper_lip: -0.6, lower_lip: -0.4}
  fear:       {left_brow: 1, right_brow: 1, upper_lip: -1, lower_lip: 0.5}

outputs:
  - topic: face_controller/joint_trajectory
    type: JointTrajectory
