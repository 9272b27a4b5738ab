.set a, a
