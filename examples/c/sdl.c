/* Life in a window, with SDL2: sdl [COLSxROWS [FILE]]. It starts paused, on a soup or on the file.
 *
 *     make
 *     cc -Iinclude examples/c/sdl.c target/c/liblife.a $(sdl2-config --cflags --libs) -lm -o target/sdl
 *     target/sdl 75x25 examples/patterns/glidergun.life
 */
#include <SDL.h>
#include <life.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYS "Mouse: draw   Space: run or pause   N: step   Z: undo   Y: redo   C: clear   R: random"

enum { MAX_WIDTH = 1200, MAX_HEIGHT = 800, MAX_SIDE = 4096, FRAME_MS = 33 };

static life_automaton *board;
static int cell_size;
static bool is_running, is_drawing, draws_alive;

static void fail(const char *problem) {
    fprintf(stderr, "%s\n", problem);
    exit(1);
}

static void check(life_status status) {
    if (status != LIFE_OK) fail(life_automaton_error(board));
}

/* A group is always open, so all that happens between two of these is one step to undo. */
static void start_undo_step(void) {
    check(life_automaton_end_group(board));
    check(life_automaton_begin_group(board));
}

/* Draws a line of pixels, since a quick mouse skips cells. Those outside the board are refused. */
static void draw(int x, int y, int dx, int dy) {
    const int steps = SDL_max(1, SDL_max(abs(dx), abs(dy)));
    for (int i = 0; i <= steps; i++) {
        const int left = x + dx * i / steps, top = y + dy * i / steps;
        if (left >= 0 && top >= 0) life_automaton_set(board, left / cell_size, top / cell_size, draws_alive);
    }
}

static void press_key(SDL_Keycode key) {
    if (key > 'z' || key <= 0 || !SDL_strchr(" nzycr", key)) return;
    is_running = key == ' ' && !is_running;
    start_undo_step();
    switch (key) {
    case 'n': check(life_automaton_step(board)); break;
    case 'z': check(life_automaton_undo(board, NULL)); break;
    case 'y': check(life_automaton_redo(board, NULL)); break;
    case 'c': check(life_automaton_clear(board)); break;
    case 'r': check(life_automaton_randomize(board, 0.3, SDL_GetPerformanceCounter())); break;
    }
}

/* Returns false when it is time to quit. */
static bool handle_events(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_MouseButtonEvent *button = &event.button;
        const SDL_MouseMotionEvent *motion = &event.motion;
        if (event.type == SDL_QUIT) return false;
        /* Holding Space must not start and stop the run over and over. */
        if (event.type == SDL_KEYDOWN && event.key.repeat && event.key.keysym.sym == ' ') continue;
        if (event.type == SDL_KEYDOWN) press_key(event.key.keysym.sym);
        if (event.type == SDL_MOUSEMOTION && is_drawing)
            draw(motion->x, motion->y, -motion->xrel, -motion->yrel);
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            is_drawing = event.type == SDL_MOUSEBUTTONDOWN;
            start_undo_step();
        }
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            /* A stroke that starts on a live cell erases. */
            bool is_alive;
            check(life_automaton_get(board, button->x / cell_size, button->y / cell_size, &is_alive));
            draws_alive = !is_alive;
            draw(button->x, button->y, 0, 0);
        }
    }
    return true;
}

int main(int argc, char **argv) {
    int cols = 75, rows = 25;
    char extra;
    if (argc > 3 || (argc > 1 && sscanf(argv[1], "%5dx%5d%c", &cols, &rows, &extra) != 2) ||
        SDL_min(cols, rows) < 1 || SDL_max(cols, rows) > MAX_SIDE)
        fail("usage: sdl [COLSxROWS [FILE]], with sides from 1 to 4096");
    cell_size = SDL_max(1, SDL_min(MAX_WIDTH / cols, MAX_HEIGHT / rows));
    const int width = cols * cell_size, height = rows * cell_size;

    life_painter *painter = NULL;
    if (life_automaton_new_random(cols, rows, LIFE_EDGES_TORUS, NULL, 0.3, 1, &board) ||
        life_painter_new(0xff101820, 0xff3080ff, &painter))
        fail(life_constructor_error());
    if (argc == 3) check(life_automaton_load(board, argv[2], LIFE_LOAD_KEEP_GRID));
    life_painter_set_view(painter, 0, 0, cell_size, 0, LIFE_VIEW_GAPS);
    life_painter_set_age(painter, 30, 0xffffe060);
    life_painter_set_trail(painter, 8, 0xff503040);

    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer))
        fail(SDL_GetError());
    SDL_SetWindowTitle(window, KEYS);
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, width, height);

    while (handle_events()) {
        void *pixels;
        int pitch;
        if (is_running && !is_drawing) check(life_automaton_step(board));
        if (!texture || SDL_LockTexture(texture, NULL, &pixels, &pitch)) fail(SDL_GetError());
        check(life_automaton_paint(board, painter, pixels, width, height, pitch, 32));
        SDL_UnlockTexture(texture);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        SDL_Delay(FRAME_MS);
    }
    SDL_Quit();
    life_painter_free(painter);
    life_automaton_free(board);
    return 0;
}
