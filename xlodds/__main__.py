from xlodds.cli import main

main()
