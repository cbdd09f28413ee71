static volatile int size = 7;
static int columns[8];

static int is_safe(int row, int column) {
    int earlier;
    for (earlier = 0; earlier < row; earlier++) {
        int distance = columns[earlier] - column;
        if (distance == 0 || distance == row - earlier || distance == earlier - row) return 0;
    }
    return 1;
}

int place(int row, int n) {
    int column, count = 0;
    if (row == n) return 1;
    for (column = 0; column < n; column++) {
        if (is_safe(row, column)) {
            columns[row] = column;
            count += place(row + 1, n);
        }
    }
    return count;
}

int main(void) {
    return place(0, size);
}
