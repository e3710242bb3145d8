"""Where the application's two executables begin."""

from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # a large scan starts this executable again, as its workers

    from poetstudio.cli import main

    main(prog_name="poetstudio")
