# One person's face and what it shows.

string id          # lasts while the face is tracked; the same as under /humans/faces
float32[4] box     # left, top, right, bottom, in fractions of the frame
string emotion     # excitement, calm, depression or stress
float32 confidence # 0 to 1, in that emotion
float32 valence    # -1 (unpleasant) to 1 (pleasant)
float32 arousal    # -1 (drowsy) to 1 (agitated)
