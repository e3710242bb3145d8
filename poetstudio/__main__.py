from poetstudio.cli import main

main(prog_name="poetstudio")
