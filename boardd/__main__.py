from boardd.cli import main

main()
