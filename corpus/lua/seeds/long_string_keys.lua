local t = { [ [[key]] .. suffix ] = 1 }
