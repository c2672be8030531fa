list=([0]= two)
