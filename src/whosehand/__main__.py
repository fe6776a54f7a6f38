from whosehand.cli.main import run

run()
