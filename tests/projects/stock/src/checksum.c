/* Not C++. */
int checksum(int class) { return class % 7; }
