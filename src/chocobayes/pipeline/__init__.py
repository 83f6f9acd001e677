"""Turn a project folder into its results folder.

`project` names each job's folder under results/.work/ after a digest of all that shapes it, so a
folder that exists is current. `jobs` fill those folders, in the processes of `workers`. `publish`
alone touches the files that users see, and `run` checks at the end that they are current.
"""
