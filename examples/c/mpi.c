/* One board, split among MPI ranks in strips with ghost rows: mpi [dead]
 *
 *     make
 *     mpicc -Iinclude examples/c/mpi.c target/c/liblife.a -lm -o target/mpi
 *     mpiexec -n 4 target/mpi
 *
 * The board is a torus, unless it is asked to have dead edges. At the end the first rank gathers the
 * strips, and compares them with the whole board stepped on its own.
 */
#include <life.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLS = 300, ROWS = 203, GENERATIONS = 100, MAX_GHOSTS = 16 };

typedef uint8_t Row[COLS];

static int min(int a, int b) { return a < b ? a : b; }

static void require(bool holds, const char *problem) {
    if (holds) return;
    fprintf(stderr, "error: %s\n", problem);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* Sends `count` rows to one rank, and receives as many from another. */
static void pass_rows(Row *out, int to, Row *in, int from, int count) {
    MPI_Sendrecv(out, count * COLS, MPI_BYTE, to, 0, in, count * COLS, MPI_BYTE, from, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Advances this rank's `rows`, which have room for `ghosts` more rows before and after them. */
static void advance_strip(Row *own, int rows, int ghosts, int rank, int ranks, life_edges edges) {
    /* A dead edge has no neighbour and gets no ghost rows, since cells would be born in them. */
    const bool has_above = edges == LIFE_EDGES_TORUS || rank > 0;
    const bool has_below = edges == LIFE_EDGES_TORUS || rank < ranks - 1;
    const int above = has_above ? (rank + ranks - 1) % ranks : MPI_PROC_NULL;
    const int below = has_below ? (rank + 1) % ranks : MPI_PROC_NULL;

    for (int done = 0; done < GENERATIONS; done += ghosts) {
        /* Wrong cells spread from each end by a row a generation, and so stay in the ghost rows. */
        const int now = min(ghosts, GENERATIONS - done);
        pass_rows(own, above, own + rows, below, now);
        pass_rows(own + rows - now, below, own - now, above, now);
        const int before = has_above ? now : 0, after = has_below ? now : 0;
        const life_status status = life_steps_strided(own - before, COLS, before + rows + after, COLS,
                                                      1, now, NULL, edges, 1, 255);
        require(status == LIFE_OK, life_status_message(status));
    }
}

int main(int argc, char **argv) {
    static Row whole[ROWS], gathered[ROWS];
    int rank, ranks, sizes[ROWS], starts[ROWS];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    require(argc == 1 || (argc == 2 && strcmp(argv[1], "dead") == 0), "usage: mpi [dead]");
    require(ranks <= ROWS, "there are more ranks than rows");
    const life_edges edges = argc == 2 ? LIFE_EDGES_DEAD : LIFE_EDGES_TORUS;

    for (int i = 0; i < ranks; i++) {
        starts[i] = ROWS * i / ranks * COLS;
        sizes[i] = ROWS * (i + 1) / ranks * COLS - starts[i];
    }
    /* Ghost rows come from the next strip only, so they are no more than the thinnest one has. */
    const int rows = sizes[rank] / COLS, ghosts = min(MAX_GHOSTS, ROWS / ranks);
    Row *strip = calloc(rows + 2 * ghosts, sizeof *strip);
    require(strip != NULL, "out of memory");
    Row *own = strip + ghosts;

    for (int i = 0; rank == 0 && i < ROWS * COLS; i++) whole[i / COLS][i % COLS] = rand() % 3 == 0;
    MPI_Scatterv(whole, sizes, starts, MPI_BYTE, own, sizes[rank], MPI_BYTE, 0, MPI_COMM_WORLD);
    advance_strip(own, rows, ghosts, rank, ranks, edges);
    MPI_Gatherv(own, sizes[rank], MPI_BYTE, gathered, sizes, starts, MPI_BYTE, 0, MPI_COMM_WORLD);

    if (rank == 0) {
        for (int i = 0; i < GENERATIONS; i++) {
            if (edges == LIFE_EDGES_TORUS) life((uint8_t *)whole, COLS, ROWS);
            else life_step_strided((uint8_t *)whole, COLS, ROWS, COLS, NULL, edges);
        }
        require(memcmp(gathered, whole, sizeof whole) == 0, "the strips differ from the whole board");
        printf("%d strips agree with the whole board after %d generations\n", ranks, GENERATIONS);
    }
    free(strip);
    return MPI_Finalize();
}
