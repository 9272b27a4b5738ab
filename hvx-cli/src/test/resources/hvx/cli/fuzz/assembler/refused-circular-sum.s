.set a, a + 4
