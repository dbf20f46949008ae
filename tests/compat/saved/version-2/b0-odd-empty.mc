[M2] (torus-life)
#R B03/S23:T5,4
#G 1
