// Fault: a join relinks the cell and not its root, so the rest of its room is left behind.
#include <iostream>
#include <numeric>
#include <string>
#include <vector>
using namespace std;

vector<int> parent;

int root(int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
}

bool join(int a, int b) {
    if (root(a) == root(b)) return false;
    parent[a] = root(b);
    return true;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int rows, cols;
        cin >> rows >> cols;
        vector<string> grid(rows);
        for (string& row : grid) cin >> row;
        parent.resize(rows * cols);
        iota(parent.begin(), parent.end(), 0);
        int rooms = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] != '.') continue;
                int cell = r * cols + c;
                rooms++;
                if (r > 0 && grid[r - 1][c] == '.') rooms -= join(cell, cell - cols);
                if (c > 0 && grid[r][c - 1] == '.') rooms -= join(cell, cell - 1);
            }
        }
        cout << rooms << '\n';
    }
}
