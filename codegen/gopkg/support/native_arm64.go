package support

var isaNames = [...]string{"neon"}

func bestLevel() int { return 0 }
