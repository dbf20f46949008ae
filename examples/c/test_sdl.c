/* Plays sdl.c as a user would, and checks what is on the screen. Link the two with
 * -Wl,--wrap=SDL_RenderPresent, so that each frame comes here, and run with SDL_VIDEODRIVER=dummy.
 * If SCREENSHOT names a .bmp file, a frame of the running soup is saved there.
 */
#include <SDL.h>
#include <life.h>
#include <string.h>

#include "../../tests/c/check.h"

enum { COLS = 75, ROWS = 25, SIZE = 16, WIDTH = COLS * SIZE, HEIGHT = ROWS * SIZE };
enum { DEAD = 0x101820, NEWBORN = 0xffe060, OLD = 0x3080ff };

static uint32_t screen[HEIGHT][WIDTH];
/* The cells that should be alive. */
static uint8_t wanted[ROWS][COLS], soup[ROWS][COLS], drawn[ROWS][COLS];

static uint32_t colour_of(int x, int y) { return screen[y * SIZE + 3][x * SIZE + 3] & 0xffffff; }

/* Trails are dark, and live cells of every age are not. */
static bool looks_alive(int x, int y) { return (colour_of(x, y) >> 8 & 0xff) >= 0x80; }

static void press(SDL_Keycode key) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.sym = key}};
    CHECK(SDL_PushEvent(&event) == 1);
}

/* Drags from one cell by `dx` cells, in a single jump. */
static void drag(int x, int y, int dx) {
    const int left = x * SIZE + 5, top = y * SIZE + 5, right = left + dx * SIZE;
    SDL_Event events[] = {
        {.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = left, .y = top}},
        {.motion = {.type = SDL_MOUSEMOTION, .x = right, .y = top, .xrel = right - left}},
        {.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = right, .y = top}},
    };
    for (int i = 0; i < 3; i++) CHECK(SDL_PushEvent(&events[i]) == 1);
}

static void save_screenshot(const char *path) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(screen, WIDTH, HEIGHT, 32, sizeof screen[0], SDL_PIXELFORMAT_RGB888);
    CHECK(surface && SDL_SaveBMP(surface, path) == 0);
    SDL_FreeSurface(surface);
}

/* Checks a frame, makes the next move, and works out what the next frame should show. */
void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
    static int frame;
    static bool is_running;
    int width, height;
    CHECK(SDL_GetRendererOutputSize(renderer, &width, &height) == 0 && width == WIDTH && height == HEIGHT);
    CHECK(SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, screen, sizeof screen[0]) == 0);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLS; x++) {
            if (frame == 0) soup[y][x] = wanted[y][x] = looks_alive(x, y);
            if (looks_alive(x, y) == (wanted[y][x] != 0)) continue;
            fprintf(stderr, "frame %d: cell (%d, %d) is wrong\n", frame, x, y);
            exit(1);
        }
    }

    switch (frame++) {
    case 1: /* It has waited for a key. */
        CHECK(memchr(soup, 1, sizeof soup));
        press(' '), is_running = true;
        break;
    case 30: press(SDLK_LSHIFT); break; /* Other keys neither stop the run nor split it. */
    case 60:
        if (getenv("SCREENSHOT")) save_screenshot(getenv("SCREENSHOT"));
        press(' '), is_running = false;
        break;
    case 62: press('z'), memcpy(wanted, soup, sizeof wanted); break; /* the whole run */
    case 63: press('c'), memset(wanted, 0, sizeof wanted); break;
    case 64: drag(10, 10, 2), memset(&wanted[10][10], 1, 3); break; /* a blinker */
    case 65: drag(3, 20, -9), memset(&wanted[20][0], 1, 4); break;  /* out of the window */
    case 66: drag(1, 20, 1), memset(&wanted[20][1], 0, 2); break;   /* erasing */
    case 67: press('z'), memset(&wanted[20][1], 1, 2); break;
    case 68: press('z'), memset(&wanted[20][0], 0, 4), memcpy(drawn, wanted, sizeof drawn); break;
    case 69: press(' '), is_running = true; break;
    case 110: /* The blinker stands upright. Its middle has always lived, and its ends never last. */
        CHECK(colour_of(11, 10) == OLD && colour_of(11, 9) == NEWBORN);
        CHECK(colour_of(10, 10) != DEAD && colour_of(40, 10) == DEAD);
        press('z'), is_running = false, memcpy(wanted, drawn, sizeof wanted);
        break;
    case 111: press('y'), life((uint8_t *)wanted, COLS, ROWS); break;
    case 112: press('n'), life((uint8_t *)wanted, COLS, ROWS); break;
    case 113:
        puts("all is as expected");
        CHECK(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}) == 1);
        break;
    }
    if (is_running) life((uint8_t *)wanted, COLS, ROWS);
}
