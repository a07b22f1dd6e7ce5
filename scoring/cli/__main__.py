from scoring.cli import main

main(prog_name="qaid")
