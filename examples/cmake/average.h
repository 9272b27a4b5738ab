// Writes the rounded mean of two rows of whole vectors, which may lie at any address.
void average(unsigned char *out, const unsigned char *a, const unsigned char *b, int vectors);
