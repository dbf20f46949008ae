[M2] (torus-life)
#R B3/S23
