public class Grid {
    private char[][] cells;

    public Grid(int rows, int columns) {
        cells = new char[rows][columns];
        for (char[] row : cells) java.util.Arrays.fill(row, '*');
    }

    public boolean fullBoard() {
        for (char cell : cells[0]) if (cell == '*') return false;
        return true;
    }

    public boolean isColValid(int column) {
        return column >= 0 && column < cells[0].length;
    }

    public int firstEmpty(int column) {
        for (int row = cells.length - 1; row >= 0; row--) if (cells[row][column] == '*') return row;
        return -1;
    }

    public void showBoard() {
        for (char[] row : cells) System.out.println(new String(row));
    }

    public boolean checkForWin() {
        int[][] steps = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
        for (int r = 0; r < cells.length; r++)
            for (int c = 0; c < cells[0].length; c++)
                for (int[] step : steps)
                    if (cells[r][c] != '*' && run(r, c, step, cells[r][c]) >= 4) return true;
        return false;
    }

    private int run(int r, int c, int[] step, char disc) {
        if (r >= cells.length || !isColValid(c) || cells[r][c] != disc) return 0;
        return 1 + run(r + step[0], c + step[1], step, disc);
    }
}
