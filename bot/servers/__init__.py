"""This package stores each server's settings, their change log and its calendar.

It also tracks the DMs, groups and servers in which people play without the bot being a member.
"""
