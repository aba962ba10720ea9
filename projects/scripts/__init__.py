"""The steps of projects/project.yml. Each runs from that folder: python -m scripts.NAME"""
