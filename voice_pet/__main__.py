from voice_pet.cli.main import main

main()
