from lexspace.cli import main

main()
