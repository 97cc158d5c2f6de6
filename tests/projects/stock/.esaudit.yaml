include: [src, include]
