# The robot's whole response to one camera frame.
# A box is left, top, right, bottom, in fractions of the frame.

std_msgs/Header header    # copied from the frame

float32 fear              # 0 to 1, all routes joined; a startle is 0.5 and up
float32 fear_fast         # 0 to 1, the fast route alone
float32 fear_slow         # 0 to 1, the slow route alone
float32 looming           # 0 to 1, how strongly something rushes towards the camera

string emotion            # the robot's own: excitement, calm, depression or stress
float32 valence           # -1 (unpleasant) to 1 (pleasant)
float32 arousal           # -1 (drowsy) to 1 (agitated)

float32[4] threat         # the box of what is feared; all zero when there is none
string attended_face      # the id of the face that the robot mirrors; empty when there is none
Face[] faces

string[] joint_names
float64[] joint_positions # one per name, in the head profile's units
