"""A worker starts as `-m voice_pet.worker`, which a frozen program's launcher understands too."""

from voice_pet.worker.child import main

if __name__ == "__main__":
    main()
