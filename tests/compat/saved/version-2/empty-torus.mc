[M2] (torus-life)
#R B3/S23:T5,4
#G 3
